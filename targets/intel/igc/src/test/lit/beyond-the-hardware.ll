; What the hardware cannot do is an error that leaves no output.
; RUN: not igc_opt -igc-resource-allocator -igc-sub-group-func-resolution -S %s 2>&1 | FileCheck %s --implicit-check-not=define
; RUN: not igc_opt --platformdg1 -igc-error-check %s -o %t 2>&1 | FileCheck %s --check-prefix=DOUBLES
; RUN: not test -e %t
; DOUBLES: Double type is not supported
define spir_kernel void @tall(ptr addrspace(1) %image, double %x) {
  %number = ptrtoint ptr addrspace(1) %image to i32
; CHECK: .ll:[[@LINE+1]]:{{[0-9]+}}: error: in kernel 'tall': height for 12 bytes wide intel_media_block_read*() must be <= 16
  %block = call i32 @__builtin_IB_media_block_read_uint(i32 %number, <2 x i32> zeroinitializer, i32 3, i32 17)
  %twice = fadd double %x, %x
  ret void
}

declare i32 @__builtin_IB_media_block_read_uint(i32, <2 x i32>, i32, i32)

!igc.functions = !{!0}
!0 = !{ptr @tall, !{!{!"function_type", i32 0}, !{!"sub_group_size", i32 16}}}

; An image that depends on the path taken has no index. The error points at the call, and nothing is written.
; RUN: not igc_opt -igc-resource-allocator -igc-conv-ocl-to-common -S %s -o %t 2>&1 | FileCheck %s
; RUN: not test -e %t

define spir_kernel void @either(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %which) {
  %image = select i1 %which, ptr addrspace(1) %a, ptr addrspace(1) %b
  %number = ptrtoint ptr addrspace(1) %image to i32
; CHECK: .ll:[[@LINE+1]]:{{[0-9]+}}: error: __builtin_IB_OCL_1d_ld is given an image that cannot be traced to one argument
  %texel = call <4 x float> @__builtin_IB_OCL_1d_ld(i32 %number, i32 0, i32 0)
  ret void
}

declare <4 x float> @__builtin_IB_OCL_1d_ld(i32, i32, i32)

!100 = !{ptr @either, !{!{!"function_type", i32 0}}}
!igc.functions = !{!100}

; Variables, aliases and odd names come out the same through the assembler as in our own object.
; REQUIRES: llvm-mc-22
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s -o %t.s
; RUN: FileCheck %s < %t.s
; RUN: llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=obj %t.s -o %t.mc.o
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=obj %s -o %t.o
; DEFINE: %{dump} = llvm-readelf-22 -x .text -x .rodata -x .data -x .data.rel.ro -x .note
; RUN: %{dump} %t.mc.o > %t.expected
; RUN: %{dump} %t.o | diff %t.expected -
; RUN: llvm-readelf-22 -rs %t.o | FileCheck %s --check-prefix=ELF

; Outside AMDHSA, the addends stand in the code.
; RUN: llc -mtriple=amdgcn -mcpu=gfx900 %s -o - | llvm-mc-22 -triple=amdgcn -mcpu=gfx900 -filetype=obj -o %t.mc.o
; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -filetype=obj %s -o %t.o
; RUN: llvm-readelf-22 -x .text -x .data -x .AMDGPU.config %t.mc.o > %t.expected
; RUN: llvm-readelf-22 -x .text -x .data -x .AMDGPU.config %t.o | diff %t.expected -

; CHECK-LABEL: "a kernel":
; CHECK:       s_add_u32 s{{[0-9]+}}, s{{[0-9]+}}, ".Lodd name"@rel32@lo+4
; CHECK:       .amdhsa_kernel "a kernel"
; CHECK-LABEL: mixed:
; CHECK-NEXT:  .long 1, 0
; CHECK-NEXT:  .quad zeros+4
; CHECK-NEXT:  .byte 97, 34, 0
; CHECK-NEXT:  .zero 5
; CHECK-NEXT:  .size mixed, 24
; CHECK:       .section .bss,"aw",@nobits
; CHECK-LABEL: bits:
; CHECK-NEXT:  .byte 9
; CHECK-LABEL: nowhere:
; CHECK-NEXT:  .long 4294967295
; CHECK:       .set second, mixed+8
; CHECK:       .weak optional
; CHECK:       .name: !str n

; ELF-DAG: R_AMDGPU_ABS64 {{.*}} .bss + 4
; ELF-DAG: R_AMDGPU_GOTPCREL32_LO {{.*}} optional + 4
; ELF-DAG: 16 OBJECT LOCAL DEFAULT {{.*}} zeros
; ELF-DAG: FUNC GLOBAL PROTECTED {{.*}} a kernel
; ELF-DAG: 64 OBJECT GLOBAL DEFAULT {{.*}} a kernel.kd
; ELF-DAG: NOTYPE WEAK DEFAULT UND optional

@mixed = addrspace(1) global { i32, ptr addrspace(1), [3 x i8] } { i32 1, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @zeros, i64 4), [3 x i8] c"a\22\00" }
@zeros = internal addrspace(1) global [4 x i32] zeroinitializer
@"odd name" = private addrspace(4) constant [2 x i16] [i16 1, i16 2]
@table = addrspace(4) constant ptr @helper
@bits = addrspace(1) global <4 x i1> <i1 true, i1 false, i1 false, i1 true>
@nowhere = addrspace(1) global ptr addrspace(3) addrspacecast (ptr null to ptr addrspace(3))
@optional = extern_weak addrspace(1) global i32
@second = alias i64, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @mixed, i64 8)

define void @first() {
  ret void
}

define internal void @helper() noinline {
  store volatile i32 1, ptr addrspace(1) @optional
  ret void
}

define amdgpu_kernel void @"a kernel"(ptr addrspace(1) %n) {
  store ptr addrspace(4) @"odd name", ptr addrspace(1) %n
  call void @helper()
  ret void
}

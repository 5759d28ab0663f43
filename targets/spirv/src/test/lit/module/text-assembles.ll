; The text and the binary are the same module.
; REQUIRES: spirv-tools
; RUN: llc -mtriple=spirv64 %s -o %t.s && spirv-as --target-env spv1.4 --preserve-numeric-ids %t.s -o %t.text.spv
; RUN: llc -mtriple=spirv64 %s -filetype=obj -o %t.spv
; RUN: spirv-dis --no-header %t.text.spv -o %t.first && spirv-dis --no-header %t.spv -o %t.second
; RUN: diff %t.first %t.second
; RUN: FileCheck %s --input-file %t.second
; CHECK: LinkageAttributes "größe" Export

@"quote\22d" = addrspace(2) constant { float, double, i64, i8 } { float 0x7FF0000000000000, double 1.0e-30, i64 -5, i8 -1 }

define <2 x float> @"größe"(<2 x float> %v, ptr addrspace(1) noalias %p) noinline {
  %sum = fadd nnan nsz <2 x float> %v, <float 0.5, float -0.0>
  store volatile <2 x float> %sum, ptr addrspace(1) %p
  %swapped = shufflevector <2 x float> %sum, <2 x float> poison, <2 x i32> <i32 1, i32 poison>
  ret <2 x float> %swapped
}

; Unsigned overflow, in the form that avoids SPIR-V's own instructions for it.
; REQUIRES: opencl
; RUN: wavesmith compile %s --target spirv64 -o %t.spv
; RUN: wavesmith run %t.spv --global 1 'i8[3]' u32:4294967295 u32:2 | FileCheck %s -DFLAGS=1,0,1
; RUN: wavesmith run %t.spv --global 1 'i8[3]' u32:0 u32:4294967295 | FileCheck %s -DFLAGS=0,1,0
; CHECK: i8[]:[[FLAGS]]
target triple = "spirv64-unknown-unknown"

define spir_kernel void @flags(ptr addrspace(1) %out, i32 %a, i32 %b) {
  %sum = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %a, i32 %b)
  %sum.flag = extractvalue { i32, i1 } %sum, 1
  %sum.byte = zext i1 %sum.flag to i8
  %sum.place = getelementptr i8, ptr addrspace(1) %out, i64 0
  store i8 %sum.byte, ptr addrspace(1) %sum.place
  %difference = call { i32, i1 } @llvm.usub.with.overflow.i32(i32 %a, i32 %b)
  %difference.flag = extractvalue { i32, i1 } %difference, 1
  %difference.byte = zext i1 %difference.flag to i8
  %difference.place = getelementptr i8, ptr addrspace(1) %out, i64 1
  store i8 %difference.byte, ptr addrspace(1) %difference.place
  %product = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %a, i32 %b)
  %product.flag = extractvalue { i32, i1 } %product, 1
  %product.byte = zext i1 %product.flag to i8
  %product.place = getelementptr i8, ptr addrspace(1) %out, i64 2
  store i8 %product.byte, ptr addrspace(1) %product.place
  ret void
}

; A move finds its direction also where a generic pointer and a specific one lead to the same memory.
; RUN: wavesmith compile %s --target bmg -o %t.bmg
; RUN: wavesmith run %t.bmg --kernel local --global 1 'i32[]:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15' i64:56 i64:4 i8:1 | FileCheck %s
; RUN: wavesmith run %t.bmg --kernel global --global 1 'i32[]:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15' i64:56 i64:4 i8:1 | FileCheck %s
; RUN: wavesmith run %t.bmg --kernel elements --global 1 'i32[]:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15' i64:56 i64:4 i8:1 | FileCheck %s
; RUN: wavesmith compile %s --target gfx1100 -o %t.gfx1100
; RUN: wavesmith run %t.gfx1100 --kernel local --global 1 'i32[]:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15' i64:56 i64:4 i8:1 | FileCheck %s
; RUN: wavesmith run %t.gfx1100 --kernel global --global 1 'i32[]:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15' i64:56 i64:4 i8:1 | FileCheck %s
; RUN: wavesmith run %t.gfx1100 --kernel elements --global 1 'i32[]:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15' i64:56 i64:4 i8:1 | FileCheck %s
; CHECK: i32[]:0,0,1,2,3,4,5,6,7,8,9,10,11,12,13,15
target triple = "spirv64-unknown-unknown"

@shared = internal addrspace(3) global [256 x i8] poison, align 16

define spir_kernel void @local(ptr addrspace(1) %p, i64 %n, i64 %d, i1 %c) {
  call void @llvm.memcpy(ptr addrspace(3) @shared, ptr addrspace(1) %p, i64 64, i1 false)
  %to = getelementptr i8, ptr addrspace(3) @shared, i64 %d
  %l = addrspacecast ptr addrspace(3) @shared to ptr addrspace(4)
  %g = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %from = select i1 %c, ptr addrspace(4) %l, ptr addrspace(4) %g
  call void @llvm.memmove(ptr addrspace(3) %to, ptr addrspace(4) %from, i64 %n, i1 false)
  call void @llvm.memcpy(ptr addrspace(1) %p, ptr addrspace(3) @shared, i64 64, i1 false)
  ret void
}

define spir_kernel void @global(ptr addrspace(1) %p, i64 %n, i64 %d, i1 %c) {
  %to = getelementptr i8, ptr addrspace(1) %p, i64 %d
  %l = addrspacecast ptr addrspace(3) @shared to ptr addrspace(4)
  %g = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %from = select i1 %c, ptr addrspace(4) %g, ptr addrspace(4) %l
  call void @llvm.memmove(ptr addrspace(1) %to, ptr addrspace(4) %from, i64 %n, i1 false)
  ret void
}

define spir_kernel void @elements(ptr addrspace(1) %p, i64 %n, i64 %d, i1 %c) {
  %to = getelementptr i8, ptr addrspace(1) %p, i64 %d
  %from = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  call void @llvm.memmove.element.unordered.atomic.p1.p4.i64(ptr addrspace(1) align 4 %to, ptr addrspace(4) align 4 %from, i64 %n, i32 4)
  ret void
}

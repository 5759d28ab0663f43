; One more local argument than the kernel has parameters gives the size of its dynamic local memory, under every name.
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco
; RUN: wavesmith run %s --global 8 'i32[8]' local:32 | FileCheck %s
; RUN: wavesmith run %t.hsaco --global 8 'i32[8]' local:32 | FileCheck %s
; RUN: not wavesmith run %s --global 8 'i32[8]' local:16 2>&1 | FileCheck %s --check-prefix=SHORT
; RUN: not wavesmith run %t.hsaco --global 8 'i32[8]' local:16 2>&1 | FileCheck %s --check-prefix=SHORT
; RUN: wavesmith check %s --target gfx1100

; CHECK: i32[]:101,100,103,102,105,104,107,106
; SHORT: out of bounds

target triple = "amdgcn-amd-amdhsa"

@fixed = addrspace(3) global [4 x i32] poison, align 16
@written = external addrspace(3) global [0 x i32], align 4
@read = external addrspace(3) global [0 x i32], align 4

define amdgpu_kernel void @swap(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  store atomic i32 100, ptr addrspace(3) @fixed monotonic, align 4
  %own = getelementptr i32, ptr addrspace(3) @written, i32 %id
  store i32 %id, ptr addrspace(3) %own
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %neighbour = xor i32 %id, 1
  %other = getelementptr i32, ptr addrspace(3) @read, i32 %neighbour
  %value = load i32, ptr addrspace(3) %other
  %base = load i32, ptr addrspace(3) @fixed
  %sum = add i32 %base, %value
  %element = getelementptr [64 x i32], ptr addrspace(1) %out, i32 %group, i32 %id
  store i32 %sum, ptr addrspace(1) %element
  ret void
}

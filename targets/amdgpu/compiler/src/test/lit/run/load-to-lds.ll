; Each lane's dword goes to its own place in LDS, and is waited for before another lane reads it.
; RUN: wavesmith compile %s --target gfx900  -o %t.hsaco && wavesmith run %t.hsaco --global 8 'i32[]:1,2,3,4,5,6,7,8' | FileCheck %s
; RUN: wavesmith compile %s --target gfx942  -o %t.hsaco && wavesmith run %t.hsaco --global 8 'i32[]:1,2,3,4,5,6,7,8' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1030  -o %t.hsaco && wavesmith run %t.hsaco --global 8 'i32[]:1,2,3,4,5,6,7,8' | FileCheck %s

; CHECK: i32[]:8,7,6,5,4,3,2,1{{$}}

target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [64 x i32] poison

define amdgpu_kernel void @reverse(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr i32, ptr addrspace(1) %data, i32 %lane
  call void @llvm.amdgcn.load.to.lds.p1(ptr addrspace(1) %address, ptr addrspace(3) @tile, i32 4, i32 0, i32 0)
  %opposite = xor i32 %lane, 7
  %slot = getelementptr i32, ptr addrspace(3) @tile, i32 %opposite
  %value = load i32, ptr addrspace(3) %slot
  store i32 %value, ptr addrspace(1) %address
  ret void
}

; A pointer into a buffer carries its bounds: the last lane's load gives zero, and its store is dropped.
; RUN: wavesmith compile %s --target gfx90a -o %t.hsaco && wavesmith run %t.hsaco --global 4 'i32[]:1,2,3,4' 'i32[]:0' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1200 -o %t.hsaco && wavesmith run %t.hsaco --global 4 'i32[]:1,2,3,4' 'i32[]:0' | FileCheck %s
; CHECK: i32[]:11,12,13,4{{$}}
; CHECK: i32[]:6{{$}}

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @bounded(ptr addrspace(1) %data, ptr addrspace(1) %total) {
  %buffer = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p1(ptr addrspace(1) %data, i16 0, i64 12, i32 822243328)
  %sum = call ptr addrspace(7) @llvm.amdgcn.make.buffer.rsrc.p7.p1(ptr addrspace(1) %total, i16 0, i64 4, i32 822243328)
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(7) %buffer, i32 %lane
  %value = load i32, ptr addrspace(7) %slot
  %more = add i32 %value, 10
  store i32 %more, ptr addrspace(7) %slot
  atomicrmw add ptr addrspace(7) %sum, i32 %value monotonic
  ret void
}

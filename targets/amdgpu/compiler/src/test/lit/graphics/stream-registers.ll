; The counters of streamed output, and gfx11's stack of nodes.
; REQUIRES: llc-22
; DEFINE: %{gpu} =
; DEFINE: %{compare} = llc %{gpu} -verify-machineinstrs -filetype=obj %s -o %t.o && llc-22 %{gpu} -filetype=obj %s -o %t.llc.o \
; DEFINE:   && wavesmith shade %t.o %t.llc.o --count 3 && wavesmith shade %t.llc.o %t.o
; REDEFINE: %{gpu} = -mcpu=gfx1100
; RUN: %{compare}
target triple = "amdgcn-amd-amdpal"

define amdgpu_gs void @main(ptr addrspace(1) inreg %out, i32 %lane, i32 %x, <4 x i32> %nodes) {
  %added = call i64 @llvm.amdgcn.ds.add.gs.reg.rtn.i64(i32 %x, i32 32)
  %left = call i32 @llvm.amdgcn.ds.sub.gs.reg.rtn.i32(i32 %lane, i32 4)
  call void @llvm.amdgcn.s.wait.event.export.ready()
  %popped = call { i32, i32 } @llvm.amdgcn.ds.bvh.stack.rtn(i32 %x, i32 %left, <4 x i32> %nodes, i32 8)
  %at = getelementptr [3 x i64], ptr addrspace(1) %out, i32 %lane
  %second = getelementptr i64, ptr addrspace(1) %at, i32 1
  %third = getelementptr i64, ptr addrspace(1) %at, i32 2
  store i64 %added, ptr addrspace(1) %at
  store { i32, i32 } %popped, ptr addrspace(1) %second
  store i32 %x, ptr addrspace(1) %third
  ret void
}

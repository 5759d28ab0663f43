; GDS, its ordered counts and its semaphores are asked what llc's code asks them, in the same order.
; REQUIRES: llc-22
; DEFINE: %{gpu} =
; DEFINE: %{edit} = s/INDEX/1/
; DEFINE: %{compare} = sed '%{edit}' %s > %t.ll \
; DEFINE:   && llc %{gpu} -verify-machineinstrs -filetype=obj %t.ll -o %t.o && llc-22 %{gpu} -filetype=obj %t.ll -o %t.llc.o \
; DEFINE:   && wavesmith shade %t.o %t.llc.o --count 3 && wavesmith shade %t.llc.o %t.o
; REDEFINE: %{gpu} = -mcpu=gfx600
; RUN: %{compare}
; REDEFINE: %{gpu} = -mcpu=gfx803
; RUN: %{compare}
; REDEFINE: %{gpu} = -mcpu=gfx900
; RUN: %{compare}
; From gfx10 on, the index also says how many dwords there are, and llc 22 crashes on this atomic.
; REDEFINE: %{edit} = s/INDEX/16777217/; s/atomicrmw.*/add i32 %x, 1/
; REDEFINE: %{gpu} = -mcpu=gfx1030
; RUN: %{compare}
; REDEFINE: %{gpu} = -mcpu=gfx1100
; RUN: %{compare}
target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @main(<4 x i32> inreg %out, ptr addrspace(2) inreg %order, i32 inreg %resource, i32 %lane, i32 %x) #0 {
entry:
  %slot = getelementptr i32, ptr addrspace(2) inttoptr (i32 256 to ptr addrspace(2)), i32 %lane
  %sum = atomicrmw add ptr addrspace(2) %slot, i32 %x monotonic
  %place = call i32 @llvm.amdgcn.ds.append.p2(ptr addrspace(2) inttoptr (i32 16 to ptr addrspace(2)), i1 false)
  %taken = call i32 @llvm.amdgcn.ds.consume.p3(ptr addrspace(3) inttoptr (i32 32 to ptr addrspace(3)), i1 false)
  %next = add i32 %resource, 3
  call void @llvm.amdgcn.ds.gws.init(i32 %sum, i32 %next)
  %few = icmp ult i32 %lane, 20
  br i1 %few, label %count, label %join
count:
  %counted = call i32 @llvm.amdgcn.ds.ordered.add(ptr addrspace(2) %order, i32 %place, i32 0, i32 0, i1 false, i32 INDEX, i1 true, i1 false)
  %swapped = call i32 @llvm.amdgcn.ds.ordered.swap(ptr addrspace(2) %order, i32 %counted, i32 0, i32 0, i1 false, i32 INDEX, i1 true, i1 true)
  br label %join
join:
  %old = phi i32 [ %x, %entry ], [ %swapped, %count ]
  call void @llvm.amdgcn.ds.gws.barrier(i32 %x, i32 7)
  call void @llvm.amdgcn.ds.gws.sema.v(i32 %resource)
  call void @llvm.amdgcn.ds.gws.sema.br(i32 %old, i32 %next)
  call void @llvm.amdgcn.ds.gws.sema.p(i32 0)
  %offset = shl i32 %lane, 3
  %half = insertelement <2 x i32> poison, i32 %old, i32 0
  %both = insertelement <2 x i32> %half, i32 %taken, i32 1
  call void @llvm.amdgcn.raw.buffer.store.v2i32(<2 x i32> %both, <4 x i32> %out, i32 %offset, i32 0, i32 0)
  ret void
}

attributes #0 = { "amdgpu-gds-size"="1024" }

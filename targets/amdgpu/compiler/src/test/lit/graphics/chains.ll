; A shader calls a whole-wave function from some of its lanes, and then hands over to a chain of two functions.
; REQUIRES: llc-22
; DEFINE: %{gpu} =
; DEFINE: %{compare} = llc %{gpu} -verify-machineinstrs -filetype=obj %s -o %t.o && llc-22 %{gpu} -filetype=obj %s -o %t.llc.o \
; DEFINE:   && wavesmith shade %t.o %t.llc.o --count 3 && wavesmith shade %t.llc.o %t.o
; REDEFINE: %{gpu} = -mcpu=gfx1030 -mtriple=amdgcn-mesa-mesa3d
; RUN: %{compare}
; REDEFINE: %{gpu} = -mcpu=gfx1100
; RUN: %{compare}
; REDEFINE: %{gpu} = -mcpu=gfx1200
; RUN: %{compare}
target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @main(ptr addrspace(1) inreg %out, i32 inreg %step, i32 %lane, i32 %x) {
entry:
  %few = icmp ult i32 %lane, 40
  br i1 %few, label %call, label %join
call:
  %sum = call i32 (ptr, ...) @llvm.amdgcn.call.whole.wave(ptr @neighbour, i32 %x)
  br label %join
join:
  %y = phi i32 [ %x, %entry ], [ %sum, %call ]
  %s0 = insertvalue { ptr addrspace(1), i32 } poison, ptr addrspace(1) %out, 0
  %scalars = insertvalue { ptr addrspace(1), i32 } %s0, i32 %step, 1
  %v0 = insertvalue { i32, i32 } poison, i32 %lane, 0
  %vectors = insertvalue { i32, i32 } %v0, i32 %y, 1
  %active = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %lanes = and i32 %active, 16777213
  call void (ptr, i32, { ptr addrspace(1), i32 }, { i32, i32 }, i32, ...) @llvm.amdgcn.cs.chain(ptr inreg @middle, i32 inreg %lanes, { ptr addrspace(1), i32 } inreg %scalars, { i32, i32 } %vectors, i32 0)
  unreachable
}

define hidden amdgpu_gfx_whole_wave i32 @neighbour(i1 %active, i32 %x) {
  %own = select i1 %active, i32 %x, i32 5
  %other = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %own, i32 177, i32 15, i32 15, i1 false)
  %sum = add i32 %own, %other
  ret i32 %sum
}

define hidden amdgpu_cs_chain void @middle({ ptr addrspace(1), i32 } inreg %scalars, { i32, i32 } %vectors) {
entry:
  %came = call i1 @llvm.amdgcn.init.whole.wave()
  %step = extractvalue { ptr addrspace(1), i32 } %scalars, 1
  %lane = extractvalue { i32, i32 } %vectors, 0
  %y = extractvalue { i32, i32 } %vectors, 1
  br i1 %came, label %work, label %tail
work:
  %product = mul i32 %y, %step
  br label %tail
tail:
  %z = phi i32 [ %y, %entry ], [ %product, %work ]
  %v0 = insertvalue { i32, i32 } poison, i32 %z, 0
  %exchanged = insertvalue { i32, i32 } %v0, i32 %lane, 1
  %active = call i32 @llvm.amdgcn.ballot.i32(i1 %came)
  %lanes = and i32 %active, -17
  call void (ptr, i32, { ptr addrspace(1), i32 }, { i32, i32 }, i32, ...) @llvm.amdgcn.cs.chain(ptr inreg @last, i32 inreg %lanes, { ptr addrspace(1), i32 } inreg %scalars, { i32, i32 } %exchanged, i32 0)
  unreachable
}

define hidden amdgpu_cs_chain void @last({ ptr addrspace(1), i32 } inreg %scalars, { i32, i32 } %vectors) {
  %out = extractvalue { ptr addrspace(1), i32 } %scalars, 0
  %z = extractvalue { i32, i32 } %vectors, 0
  %lane = extractvalue { i32, i32 } %vectors, 1
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %lane
  store i32 %z, ptr addrspace(1) %at
  ret void
}

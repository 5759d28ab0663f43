; These instructions rewrite a part of their address. The old values are still needed afterwards.
; REQUIRES: llc-22
; DEFINE: %{gpu} =
; DEFINE: %{compare} = llc %{gpu} -verify-machineinstrs -filetype=obj %s -o %t.o && llc-22 %{gpu} -filetype=obj %s -o %t.llc.o \
; DEFINE:   && wavesmith shade %t.o %t.llc.o --count 3 && wavesmith shade %t.llc.o %t.o
; REDEFINE: %{gpu} = -mcpu=gfx1200
; RUN: %{compare}
target triple = "amdgcn-amd-amdpal"

%all = type { { <10 x i32>, <3 x float>, <3 x float> }, { <10 x i32>, <3 x float>, <3 x float> }, { i32, i32 }, { i32, i32 }, { i64, i32 }, <3 x float>, i32 }

define amdgpu_cs void @main(<4 x i32> inreg %tree, ptr addrspace(1) inreg %out, i32 %lane, i64 %node, float %extent, i32 %masks, <3 x float> %origin, <3 x float> %direction, <2 x i32> %offsets, i32 %stack) {
  %mask = trunc i32 %masks to i8
  %dual = call { <10 x i32>, <3 x float>, <3 x float> } @llvm.amdgcn.image.bvh.dual.intersect.ray(i64 %node, float %extent, i8 %mask, <3 x float> %origin, <3 x float> %direction, <2 x i32> %offsets, <4 x i32> %tree)
  %moved = extractvalue { <10 x i32>, <3 x float>, <3 x float> } %dual, 1
  %eight = call { <10 x i32>, <3 x float>, <3 x float> } @llvm.amdgcn.image.bvh8.intersect.ray(i64 %node, float %extent, i8 %mask, <3 x float> %moved, <3 x float> %direction, i32 %lane, <4 x i32> %tree)
  %found = extractvalue { <10 x i32>, <3 x float>, <3 x float> } %eight, 0
  %nodes = shufflevector <10 x i32> %found, <10 x i32> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %one = call { i32, i32 } @llvm.amdgcn.ds.bvh.stack.push4.pop1.rtn(i32 %stack, i32 %lane, <4 x i32> %tree, i32 16)
  %deeper = extractvalue { i32, i32 } %one, 1
  %two = call { i32, i32 } @llvm.amdgcn.ds.bvh.stack.push8.pop1.rtn(i32 %deeper, i32 %lane, <8 x i32> %nodes, i32 1)
  %three = call { i64, i32 } @llvm.amdgcn.ds.bvh.stack.push8.pop2.rtn(i32 %deeper, i32 %masks, <8 x i32> %nodes, i32 0)
  %r0 = insertvalue %all poison, { <10 x i32>, <3 x float>, <3 x float> } %dual, 0
  %r1 = insertvalue %all %r0, { <10 x i32>, <3 x float>, <3 x float> } %eight, 1
  %r2 = insertvalue %all %r1, { i32, i32 } %one, 2
  %r3 = insertvalue %all %r2, { i32, i32 } %two, 3
  %r4 = insertvalue %all %r3, { i64, i32 } %three, 4
  %r5 = insertvalue %all %r4, <3 x float> %origin, 5
  %r6 = insertvalue %all %r5, i32 %stack, 6
  %at = getelementptr %all, ptr addrspace(1) %out, i32 %lane
  store %all %r6, ptr addrspace(1) %at
  %total = call i64 @llvm.amdgcn.global.atomic.ordered.add.b64(ptr addrspace(1) %out, i64 %node)
  %next = getelementptr %all, ptr addrspace(1) %at, i32 64
  store i64 %total, ptr addrspace(1) %next
  ret void
}

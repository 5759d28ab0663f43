; Pointers into buffers become a resource and an offset, and ordering becomes fences.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -stop-after=eliminate-dead-code %s -o - | FileCheck %s

; CHECK-LABEL: @count(
; CHECK-NOT: addrspace({{7|8}})
; CHECK: fence syncscope("agent") release
; CHECK: @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> {{%.+}}, i32 12, i32 0, i32 0)
; CHECK: fence syncscope("agent") acquire
define i32 @count(ptr addrspace(1) inreg %base) {
  %resource = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %base, i16 0, i64 64, i32 0)
  %start = addrspacecast ptr addrspace(8) %resource to ptr addrspace(7)
  %slot = getelementptr i32, ptr addrspace(7) %start, i32 3
  %old = atomicrmw add ptr addrspace(7) %slot, i32 1 syncscope("agent") acq_rel
  ret i32 %old
}

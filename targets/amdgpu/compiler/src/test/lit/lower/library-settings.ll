; A library picks its instructions by a constant that names the GPU, and that works without optimization too.
; RUN: llc -O0 -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s --implicit-check-not=newer:
; CHECK: s_memrealtime

@__oclc_ISA_version = linkonce_odr hidden addrspace(4) constant i32 9402

define internal i64 @newer() {
  %time = call i64 @llvm.amdgcn.s.sendmsg.rtn.i64(i32 131)
  ret i64 %time
}

define i64 @clock() {
  %version = load i32, ptr addrspace(4) @__oclc_ISA_version
  %is_new = icmp sge i32 %version, 11000
  br i1 %is_new, label %new, label %old

new:
  %asked = call i64 @newer()
  ret i64 %asked

old:
  %read = call i64 @llvm.amdgcn.s.memrealtime()
  ret i64 %read
}

; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s -o - | FileCheck %s

; CHECK-LABEL: amdgcn.device.init:
; CHECK: early@rel32@lo
; CHECK: late@rel32@lo
; CHECK-LABEL: amdgcn.device.fini:
; CHECK: late@rel32@lo
; CHECK: early@rel32@lo
; CHECK: .kind: init
; CHECK: .kind: fini

@llvm.global_ctors = appending addrspace(1) global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 200, ptr @late, ptr null }, { i32, ptr, ptr } { i32 100, ptr @early, ptr null }]
@llvm.global_dtors = appending addrspace(1) global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 100, ptr @early, ptr null }, { i32, ptr, ptr } { i32 200, ptr @late, ptr null }]

declare hidden void @early()
declare hidden void @late()

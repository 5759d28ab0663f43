; Functions take and return what LLVM's calling convention puts in registers.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -stop-after=flatten-signatures %s -o - | FileCheck %s --check-prefixes=CHECK,PACKED
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 -stop-after=flatten-signatures %s -o - | FileCheck %s --check-prefixes=CHECK,EXTENDED

; PACKED: define half @halves(half %0, i32 %1, i32 %2)
; EXTENDED: define float @halves(float %0, float %1, float %2, float %3)
define half @halves(half %0, <3 x half> %1) {
  ret half %0
}

; CHECK: define { i32, i64 } @mixed(i32 inreg %0, i32 inreg %1, i32 %2, i64 %3)
define { i1, i48 } @mixed(<2 x i8> inreg %0, { i1, i48 } %1) {
  ret { i1, i48 } %1
}

; CHECK: define i32 @extended(i32 %0)
; CHECK: sext i8
define signext i8 @extended(i8 %0) {
  ret i8 %0
}

; CHECK: define void @large(ptr addrspace(5) sret([33 x i32]) %0)
define [33 x i32] @large() {
  ret [33 x i32] zeroinitializer
}

; The hardware applies DPP to the second source of v_subrev_u32 and its kin, so no move is folded into them.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %s -o - | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 %s -o - | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 %s -o - | FileCheck %s

; CHECK-LABEL: subtrahend:
; CHECK: v_mov_b32_dpp
define i32 @subtrahend(i32 %x, i32 %y) {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %result = sub i32 %y, %moved
  ret i32 %result
}

; CHECK-LABEL: left:
; CHECK: v_mov_b32_dpp
define i32 @left(i32 %x, i32 %y) {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %result = shl i32 %y, %moved
  ret i32 %result
}

; CHECK-LABEL: logical_right:
; CHECK: v_mov_b32_dpp
define i32 @logical_right(i32 %x, i32 %y) {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %result = lshr i32 %y, %moved
  ret i32 %result
}

; CHECK-LABEL: arithmetic_right:
; CHECK: v_mov_b32_dpp
define i32 @arithmetic_right(i32 %x, i32 %y) {
  %moved = call i32 @llvm.amdgcn.update.dpp.i32(i32 0, i32 %x, i32 273, i32 15, i32 15, i1 true)
  %result = ashr i32 %y, %moved
  ret i32 %result
}

; LLVM numbers the rounding modes as C does, from "towards zero"; the hardware starts with "to nearest".
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -stop-after=eliminate-dead-code %s -o - | FileCheck %s

; CHECK-LABEL: @modes(
; CHECK: @llvm.amdgcn.readfirstlane.i32(i32 15)
; CHECK: @llvm.amdgcn.s.setreg(i32 6145,
; CHECK: @llvm.amdgcn.s.getreg(i32 6145)
; CHECK: lshr i64 907180131462994545,
define i32 @modes() {
  call void @llvm.set.rounding(i32 0)
  %mode = call i32 @llvm.get.rounding()
  ret i32 %mode
}

; Bits that are taken apart and put together again, and comparisons that belong together.
; RUN: opt -S -passes=combine %s | FileCheck %s

; CHECK-LABEL: @rejoined(
; CHECK-NEXT: [[BYTE:%.+]] = and i32 %x, 255
; CHECK-NEXT: ret i32 [[BYTE]]
define i32 @rejoined(i32 %x) {
  %byte = and i32 %x, 255
  %lane = urem i32 %byte, 64
  %wave = udiv i32 %byte, 64
  %moved = shl i32 %wave, 6
  %both = or i32 %lane, %moved
  ret i32 %both
}

; CHECK-LABEL: @bit_chooses(
; CHECK-NOT: select
; CHECK: shl i32 %bit, 5
define i32 @bit_chooses(i32 %x) {
  %bit = and i32 %x, 16
  %clear = icmp eq i32 %bit, 0
  %chosen = select i1 %clear, i32 0, i32 512
  ret i32 %chosen
}

; CHECK-LABEL: @between(
; CHECK-NEXT: [[INSIDE:%.+]] = icmp ult i32 %x, 16
; CHECK-NEXT: ret i1 [[INSIDE]]
define i1 @between(i32 %x) {
  %above = icmp sge i32 %x, 0
  %below = icmp slt i32 %x, 16
  %both = and i1 %above, %below
  ret i1 %both
}

; CHECK-LABEL: @above_or_nan(
; CHECK-NEXT: fcmp ugt float %x, 0.0
define i1 @above_or_nan(float %x) {
  %above = fcmp ogt float %x, 0.0
  %nan = fcmp une float %x, %x
  %either = or i1 %above, %nan
  ret i1 %either
}

; CHECK-LABEL: @capped(
; CHECK-NEXT: @llvm.smin.i32(i32 %x, i32 15)
define i32 @capped(i32 %x) {
  %fits = icmp sle i32 %x, 15
  %capped = select i1 %fits, i32 %x, i32 15
  ret i32 %capped
}

; CHECK-LABEL: @blended(
; CHECK-NEXT: select <2 x i1> %c, <2 x i32> %b, <2 x i32> %a
define <2 x i32> @blended(<2 x i1> %c, <2 x i32> %a, <2 x i32> %b) {
  %mask = sext <2 x i1> %c to <2 x i32>
  %difference = xor <2 x i32> %a, %b
  %wanted = and <2 x i32> %difference, %mask
  %blend = xor <2 x i32> %wanted, %a
  ret <2 x i32> %blend
}

; CHECK-LABEL: @converted(
; CHECK-NEXT: select i1 %c, float 1.0{{.*}}, float 0.0
define float @converted(i1 %c) {
  %number = select i1 %c, i32 1, i32 0
  %converted = uitofp i32 %number to float
  ret float %converted
}

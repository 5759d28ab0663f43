; RUN: opt -S -passes=combine-legalized %s | FileCheck %s

; CHECK-LABEL: @middle_lanes(
; CHECK-NEXT: [[AT:%.+]] = getelementptr inbounds nuw i8, ptr %p, i64 4
; CHECK-NEXT: %all = load <2 x float>, ptr [[AT]], align 4
; CHECK-NEXT: %y = extractelement <2 x float> %all, i32 0
define float @middle_lanes(ptr %p) {
  %all = load <4 x float>, ptr %p, align 16
  %y = extractelement <4 x float> %all, i32 1
  %z = extractelement <4 x float> %all, i32 2
  %sum = fadd float %y, %z
  ret float %sum
}

; CHECK-LABEL: @rebuilt(
; CHECK-NEXT: ret <2 x i32> %v
define <2 x i32> @rebuilt(<2 x i32> %v) {
  %x = extractelement <2 x i32> %v, i32 0
  %y = extractelement <2 x i32> %v, i32 1
  %first = insertelement <2 x i32> poison, i32 %x, i32 0
  %both = insertelement <2 x i32> %first, i32 %y, i32 1
  ret <2 x i32> %both
}

; CHECK-LABEL: @upper_half(
; CHECK-NEXT: ret i32 %high
define i32 @upper_half(i32 %low, i32 %high) {
  %l = zext i32 %low to i64
  %h = zext i32 %high to i64
  %shifted = shl i64 %h, 32
  %pair = or i64 %shifted, %l
  %lanes = bitcast i64 %pair to <2 x i32>
  %upper = extractelement <2 x i32> %lanes, i32 1
  ret i32 %upper
}

; RUN: opt -S -passes=combine %s | FileCheck %s
; RUN: opt -S -passes=combine-legalized %s | FileCheck %s

; The load narrows where it stands, and the operands keep their order.
; CHECK-LABEL: @sign_extended_low_half(
; CHECK-NEXT: [[OFFSET:%.+]] = load i32, ptr %p, align 8
; CHECK-NEXT: %id = mul i32 %a, %b
; CHECK-NEXT: [[SUM:%.+]] = add i32 [[OFFSET]], %id
; CHECK-NEXT: %index = sext i32 [[SUM]] to i64
define i64 @sign_extended_low_half(ptr %p, i32 %a, i32 %b) {
  %offset = load i64, ptr %p, align 8
  %id = mul i32 %a, %b
  %wide = zext i32 %id to i64
  %sum = add i64 %offset, %wide
  %high = shl i64 %sum, 32
  %index = ashr exact i64 %high, 32
  ret i64 %index
}

; CHECK-LABEL: @volatile_load_stays_wide(
; CHECK-NEXT: load volatile i64
define i32 @volatile_load_stays_wide(ptr %p) {
  %wide = load volatile i64, ptr %p
  %low = trunc i64 %wide to i32
  ret i32 %low
}

; CHECK-LABEL: @small_product(
; CHECK-NEXT: [[PRODUCT:%.+]] = mul nuw i32 %id, 12
; CHECK-NEXT: zext i32 [[PRODUCT]] to i64
define i64 @small_product(i32 range(i32 0, 1024) %id) {
  %wide = zext i32 %id to i64
  %product = mul i64 %wide, 12
  ret i64 %product
}

; CHECK-LABEL: @compare(
; CHECK-NEXT: icmp ult i32 %a, %b
define i1 @compare(i32 %a, i32 %b) {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %less = icmp slt i64 %x, %y
  ret i1 %less
}

; CHECK-LABEL: @promoted_bytes(
; CHECK-NEXT: [[SUM:%.+]] = add i32 %a, %b
; CHECK-NEXT: and i32 [[SUM]], 255
; CHECK-NEXT: ret
define i32 @promoted_bytes(i32 %a, i32 %b) {
  %x = and i32 %a, 255
  %high = shl i32 %b, 24
  %y = ashr i32 %high, 24
  %sum = add i32 %x, %y
  %byte = and i32 %sum, 255
  ret i32 %byte
}

; The longest shift would clear every bit, but a shorter one need not.
; CHECK-LABEL: @variable_shift_has_unknown_sign(
; CHECK: icmp slt i64
define i1 @variable_shift_has_unknown_sign(i64 %a, i64 %amount) {
  %even = and i64 %a, 254
  %shifted = shl i64 %even, %amount
  %less = icmp slt i64 %shifted, 16
  ret i1 %less
}

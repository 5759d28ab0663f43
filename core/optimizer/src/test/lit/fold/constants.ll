; RUN: opt -S -passes=instsimplify %s | FileCheck %s

@table = constant { i8, [3 x float] } { i8 1, [3 x float] [float 1.0, float 2.0, float 3.0] }
@replaceable = weak constant i32 1

; CHECK-LABEL: @wide(
; CHECK-NEXT: ret i128 113427455640312821154458202477256070485
define i128 @wide() {
  %third = udiv i128 -1, 3
  ret i128 %third
}

; CHECK-LABEL: @lanes(
; CHECK-NEXT: ret i32 262147
define i32 @lanes() {
  %sum = add <2 x i16> <i16 1, i16 2>, splat (i16 2)
  %bits = bitcast <2 x i16> %sum to i32
  ret i32 %bits
}

; CHECK-LABEL: @element(
; CHECK-NEXT: ret float 3.0
define float @element() {
  %value = load float, ptr getelementptr (i8, ptr @table, i64 12)
  ret float %value
}

; CHECK-LABEL: @not_final(
; CHECK-NEXT: load i32
define i32 @not_final() {
  %value = load i32, ptr @replaceable
  ret i32 %value
}

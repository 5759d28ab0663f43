; RUN: not opt -S %s 2>&1 | FileCheck %s --strict-whitespace --match-full-lines

;      CHECK:{{.*}}error-shows-the-line.ll:8:26: error: use of undefined value '%valeu'; did you mean '%value'?
; CHECK-NEXT:  %sum = add i32 %value, %valeu
; CHECK-NEXT:                         ^

define i32 @f(i32 %value) {
  %sum = add i32 %value, %valeu
  ret i32 %sum
}

; RUN: opt -S -passes=combine %s | FileCheck %s

; CHECK-LABEL: @strict(
; CHECK-NEXT: %sum = fadd float %x, 0.0
; CHECK-NEXT: %third = fdiv float %sum, 3.0
; CHECK-NEXT: %quarter = fmul float %third, 2.5
; CHECK-NEXT: %zero = fmul float %quarter, 0.0
define float @strict(float %x) {
  %sum = fadd float %x, 0.0
  %third = fdiv float %sum, 3.0
  %quarter = fdiv float %third, 4.0
  %zero = fmul float %quarter, 0.0
  ret float %zero
}

; CHECK-LABEL: @relaxed(
; CHECK-NEXT: fmul arcp float %x, 0x3FD5555560000000
define float @relaxed(float %x) {
  %sum = fadd nsz float %x, 0.0
  %third = fdiv arcp float %sum, 3.0
  ret float %third
}

; The GPU's mode decides whether the result is flushed.
; CHECK-LABEL: @subnormal(
; CHECK-NEXT: fmul float
define float @subnormal() {
  %tiny = fmul float 0x3810000000000000, 0.25
  ret float %tiny
}

; Types that SPIR-V lacks cross calls in a wider integer, in words, or in an array.
; RUN: llc -mtriple=spirv64 %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc -mtriple=spirv64 %s -filetype=obj -o - | spirv-val %}

; CHECK-DAG: %[[#INT:]] = OpTypeInt 32 0
; CHECK-DAG: %[[#WORDS:]] = OpTypeVector %[[#INT]] 4
; CHECK: OpFunction %[[#INT]]
define i24 @narrow(i24 %a, i7 %b) {
  %wide = sext i7 %b to i24
  %quotient = sdiv i24 %a, %wide
  ret i24 %quotient
}

; CHECK: OpFunction %[[#WORDS]]
define i128 @wide(i128 %a) {
  %sum = add i128 %a, 18446744073709551615
  ret i128 %sum
}

; CHECK: OpFunction
; CHECK-COUNT-5: OpFNegate
define <5 x float> @odd(<5 x float> %v) {
  %negated = fneg <5 x float> %v
  ret <5 x float> %negated
}

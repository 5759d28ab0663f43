; Blocks follow their dominators, unreachable ones go, and a phi names each predecessor once.
; RUN: llc -mtriple=spirv64 %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc -mtriple=spirv64 %s -filetype=obj -o - | spirv-val %}

; CHECK: %[[#ENTRY:]] = OpLabel
; CHECK-NEXT: OpSwitch %[[#]] %[[#MIDDLE:]] 4294967296 %[[#END:]] 1 %[[#]]
; CHECK-NEXT: %[[#MIDDLE]] = OpLabel
; CHECK: %[[#END]] = OpLabel
; CHECK-NEXT: OpPhi %[[#]] %[[#]] %[[#ENTRY]] %[[#]] %[[#MIDDLE]]{{$}}
; CHECK-NOT: OpLabel
define i32 @choose(i64 %key) {
entry:
  switch i64 %key, label %middle [ i64 4294967296, label %end
                                   i64 1, label %end ]
end:
  %result = phi i32 [ 1, %entry ], [ 1, %entry ], [ 2, %middle ], [ 3, %never ]
  ret i32 %result
never:
  br label %end
middle:
  br label %end
}

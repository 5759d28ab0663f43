; RUN: llc %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc %s -filetype=obj -o - | spirv-val %}
; Right behaviour: valid SPIR-V; the function returns the grid with only the height of its size replaced.
target triple = "spirv64-unknown-unknown"

%size = type { i32, i32 }
%grid = type { float, %size }

define spir_func %grid @with_height(%grid %g, i32 %h) {
  %old = extractvalue %grid %g, 1
  %new = insertvalue %size %old, i32 %h, 1
  %out = insertvalue %grid %g, %size %new, 1
  ret %grid %out
}

; CHECK: %[[#GRID:]] = OpFunctionParameter
; CHECK-NEXT: %[[#HEIGHT:]] = OpFunctionParameter
; CHECK: %[[#OLD:]] = OpCompositeExtract %[[#SIZE:]] %[[#GRID]] 1
; CHECK-NEXT: %[[#NEW:]] = OpCompositeInsert %[[#SIZE]] %[[#HEIGHT]] %[[#OLD]] 1
; CHECK-NEXT: %[[#OUT:]] = OpCompositeInsert %[[#]] %[[#NEW]] %[[#GRID]] 1
; CHECK-NEXT: OpReturnValue %[[#OUT]]

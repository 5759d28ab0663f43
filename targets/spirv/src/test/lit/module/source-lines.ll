; Debug locations become OpLine.
; RUN: llc -mtriple=spirv64 %s -o - | FileCheck %s
; RUN: %if spirv-tools %{ llc -mtriple=spirv64 %s -filetype=obj -o - | spirv-val %}

; CHECK: %[[#FILE:]] = OpString "/src/twice.cl"
; CHECK: OpLine %[[#FILE]] 3 12
; CHECK-NEXT: OpIAdd
; CHECK-NEXT: OpIMul
; CHECK-NEXT: OpNoLine
; CHECK-NEXT: OpReturnValue
define i32 @twice(i32 %x) !dbg !3 {
  %sum = add i32 %x, %x, !dbg !4
  %square = mul i32 %sum, %sum, !dbg !4
  ret i32 %square
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "twice.cl", directory: "/src")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "twice", file: !1, line: 2, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 3, column: 12, scope: !3)

; RUN: opt -S -passes=always-inline,remove-dead-globals %s | FileCheck %s

; CHECK-NOT: @twice
define internal i32 @twice(i32 %x) alwaysinline !dbg !3 {
    #dbg_value(i32 %x, !7, !DIExpression(), !5)
  %sum = add i32 %x, %x, !dbg !5
  ret i32 %sum, !dbg !5
}

; CHECK-LABEL: define internal void @recursive(
define internal void @recursive() alwaysinline {
  call void @recursive()
  ret void
}

; CHECK-LABEL: @caller(
; CHECK: #dbg_value(i32 %a, {{.*}}, [[INLINED:![0-9]+]])
; CHECK-NEXT: add i32 %a, %a, !dbg [[INLINED]]
; CHECK: call void @recursive()
; CHECK: [[INLINED]] = !DILocation(line: 2, scope: {{.*}}, inlinedAt: [[CALL:![0-9]+]])
; CHECK: [[CALL]] = distinct !DILocation(line: 9,
define i32 @caller(i32 %a) !dbg !4 {
  %result = call i32 @twice(i32 %a), !dbg !6
  call void @recursive(), !dbg !6
  ret i32 %result
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "inline.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "twice", unit: !0, spFlags: DISPFlagDefinition)
!4 = distinct !DISubprogram(name: "caller", unit: !0, spFlags: DISPFlagDefinition)
!5 = !DILocation(line: 2, scope: !3)
!6 = !DILocation(line: 9, scope: !4)
!7 = !DILocalVariable(name: "x", scope: !3)

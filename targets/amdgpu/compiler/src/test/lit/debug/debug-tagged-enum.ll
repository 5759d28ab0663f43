; The variant part of a tagged enum keeps its discriminant, and each case becomes a variant with its value, so a debugger can tell which is live.
; REQUIRES: llvm-dwarfdump-22
; RUN: llc -mcpu=gfx1100 -filetype=obj %s -o %t.o
; RUN: llvm-dwarfdump-22 --debug-info %t.o | FileCheck %s
; CHECK: DW_TAG_variant_part
; CHECK: DW_AT_discr (
; CHECK: DW_TAG_variant{{$}}
; CHECK: DW_AT_discr_value ({{(0x0*)?}}4)
; CHECK: DW_TAG_variant{{$}}
; CHECK: DW_AT_discr_value ({{(0x0*)?}}9)
target triple = "amdgcn-amd-amdhsa"
@state = addrspace(1) global [2 x i32] [i32 9, i32 1], !dbg !4

!llvm.module.flags = !{!0, !1}
!llvm.dbg.cu = !{!2}
!0 = !{i32 7, !"Dwarf Version", i32 4}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DICompileUnit(language: DW_LANG_Rust, file: !3, emissionKind: FullDebug, globals: !{!4})
!3 = !DIFile(filename: "a.rs", directory: "/")
!4 = !DIGlobalVariableExpression(var: !5, expr: !DIExpression())
!5 = distinct !DIGlobalVariable(name: "state", scope: !2, file: !3, line: 1, type: !6, isLocal: false, isDefinition: true)
!6 = !DICompositeType(tag: DW_TAG_structure_type, name: "State", file: !3, size: 64, align: 32, elements: !{!7})
!7 = !DICompositeType(tag: DW_TAG_variant_part, scope: !6, file: !3, size: 64, align: 32, elements: !{!8, !9}, discriminator: !10)
!8 = !DIDerivedType(tag: DW_TAG_member, name: "Count", scope: !7, file: !3, baseType: !11, size: 32, align: 32, offset: 32, extraData: i32 4)
!9 = !DIDerivedType(tag: DW_TAG_member, name: "Weight", scope: !7, file: !3, baseType: !12, size: 32, align: 32, offset: 32, extraData: i32 9)
!10 = !DIDerivedType(tag: DW_TAG_member, scope: !6, file: !3, baseType: !11, size: 32, align: 32, flags: DIFlagArtificial)
!11 = !DIBasicType(name: "u32", size: 32, encoding: DW_ATE_unsigned)
!12 = !DIBasicType(name: "f32", size: 32, encoding: DW_ATE_float)

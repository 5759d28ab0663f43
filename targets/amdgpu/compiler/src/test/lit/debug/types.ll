; Types, templates and globals reach DWARF 4 and 5, the same through the assembler as in our own object.
; REQUIRES: llvm-mc-22
; DEFINE: %{llc} = llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; RUN: %{llc} -filetype=obj %s -o %t.o
; RUN: llvm-dwarfdump-22 --verify %t.o
; RUN: llvm-dwarfdump-22 --debug-info --debug-line %t.o | FileCheck %s -DVERSION=5
; RUN: %{llc} %s -o - | llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj -o %t.o
; RUN: llvm-dwarfdump-22 --debug-info --debug-line %t.o | FileCheck %s -DVERSION=5
; RUN: sed 's/Version", i32 5/Version", i32 4/' %s | %{llc} -filetype=obj -o %t.o
; RUN: llvm-dwarfdump-22 --verify %t.o
; RUN: llvm-dwarfdump-22 --debug-info --debug-line %t.o | FileCheck %s -DVERSION=4

; CHECK:      version = 0x000[[VERSION]]
; CHECK:      DW_AT_language (DW_LANG_HIP)
; CHECK:      DW_TAG_subprogram
; CHECK:      DW_AT_name ("fill")
; CHECK:      DW_TAG_formal_parameter
; CHECK:      DW_AT_type ({{.*}} "geometry::Box<int, 3> *")
; CHECK:      DW_OP_regx SGPR{{[0-9]+}}, DW_OP_piece 0x4, DW_OP_regx SGPR{{[0-9]+}}, DW_OP_piece 0x4
; CHECK:      DW_TAG_variable
; CHECK-NEXT: DW_AT_location (DW_OP_constu 0x0, DW_OP_constu 0x3, DW_OP_swap, DW_OP_xderef)
; CHECK-NEXT: DW_AT_name ("tile")
; CHECK:      DW_TAG_namespace
; CHECK:      DW_TAG_structure_type
; CHECK:      DW_TAG_template_type_parameter
; CHECK:      DW_TAG_template_value_parameter
; CHECK:      DW_AT_const_value (3)
; CHECK:      DW_AT_name ("sides")
; CHECK-NEXT: DW_AT_type ({{.*}} "int[3]")
; CHECK:      DW_AT_name ("flag")
; CHECK:      DW_AT_bit_size (1)
; CHECK-NEXT: DW_AT_data_bit_offset (96)
; CHECK:      4 3 {{[01]}} 0 0 0 is_stmt
; CHECK:      end_sequence

@tile = internal addrspace(3) global [3 x i32] poison, !dbg !20

define amdgpu_kernel void @fill(ptr addrspace(1) %box) !dbg !4 {
    #dbg_value(ptr addrspace(1) %box, !5, !DIExpression(), !6)
  store volatile i32 0, ptr addrspace(3) @tile, !dbg !6
  store i32 1, ptr addrspace(1) %box, !dbg !6
  ret void, !dbg !6
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}

!0 = distinct !DICompileUnit(language: DW_LANG_HIP, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !{!20})
!1 = !DIFile(filename: "box.hip", directory: "/source")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "fill", scope: !1, file: !1, line: 3, type: !7, scopeLine: 3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "box", arg: 1, scope: !4, file: !1, line: 3, type: !8)
!6 = !DILocation(line: 4, column: 3, scope: !4)
!7 = !DISubroutineType(types: !{null, !8})
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64)
!9 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Box<int, 3>", scope: !10, size: 128, elements: !{!11, !12}, templateParams: !{!15, !16})
!10 = !DINamespace(name: "geometry", scope: null)
!11 = !DIDerivedType(tag: DW_TAG_member, name: "sides", scope: !9, baseType: !13, size: 96)
!12 = !DIDerivedType(tag: DW_TAG_member, name: "flag", scope: !9, baseType: !14, size: 1, offset: 96, flags: DIFlagBitField)
!13 = !DICompositeType(tag: DW_TAG_array_type, baseType: !14, size: 96, elements: !{!DISubrange(count: 3)})
!14 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!15 = !DITemplateTypeParameter(name: "T", type: !14)
!16 = !DITemplateValueParameter(name: "N", type: !14, value: i32 3)
!20 = !DIGlobalVariableExpression(var: !21, expr: !DIExpression(DW_OP_constu, 3, DW_OP_swap, DW_OP_xderef))
!21 = distinct !DIGlobalVariable(name: "tile", scope: !0, file: !1, line: 2, type: !13, isLocal: true, isDefinition: true)

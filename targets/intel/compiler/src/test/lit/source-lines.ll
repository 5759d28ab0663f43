; A fault names the line of the source, which the zebin's DWARF gives.
; RUN: wavesmith compile %s --target bmg -o %t.bin
; RUN: wavesmith run %t.bin --kernel other --global 1 'i32[1]'
; RUN: not wavesmith run %t.bin --kernel beyond --global 1 'i32[1]' 2>&1 | FileCheck %s
; CHECK: beyond.cl:7:9: beyond+0x{{.*}}out of bounds: store of 4 bytes at offset 8 of argument 1

target triple = "spirv64-unknown-unknown"

define spir_kernel void @other(ptr addrspace(1) %out) !dbg !5 {
  store i32 1, ptr addrspace(1) %out, align 4, !dbg !DILocation(line: 2, column: 3, scope: !5)
  ret void
}

define spir_kernel void @beyond(ptr addrspace(1) %out) !dbg !3 {
  %at = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 1, ptr addrspace(1) %at, align 4, !dbg !DILocation(line: 7, column: 9, scope: !3)
  ret void, !dbg !DILocation(line: 8, column: 1, scope: !3)
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "beyond.cl", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "beyond", file: !1, line: 6, type: !4, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{})
!5 = distinct !DISubprogram(name: "other", file: !1, line: 1, type: !4, unit: !0, spFlags: DISPFlagDefinition)

; REQUIRES: llc-22, ld.lld-22
; RUN: llc-22 -mcpu=gfx1030 -function-sections -filetype=obj %s -o %t.o
; RUN: ld.lld-22 -shared --gc-sections %t.o -o %t.so
; RUN: llvm-debuginfo-analyzer --print=elements --attribute=discarded %t.so | FileCheck %s
; RUN: llvm-debuginfo-analyzer --print=elements %t.o | FileCheck %s --check-prefix=OBJECT

; CHECK:      {Function} extern not_inlined 'unused' -> 'void' {Discarded}
; CHECK-NEXT: {Function} extern not_inlined 'live' -> 'void'{{$}}
; CHECK-NEXT: 6 {Line}
; CHECK:      {Code} 'global_store_dword
; CHECK-NEXT: {Code} 's_endpgm'
; CHECK-NOT:  {Code}

; Before linking both functions start at address 0, each in its own section.
; OBJECT:     'unused'
; OBJECT-NOT: global_store
; OBJECT:     {Code} 's_setpc_b64
; OBJECT:     'live'
; OBJECT-NOT: v_mul
; OBJECT:     {Code} 's_endpgm'

; Right behaviour: after linking with --gc-sections the logical view lists the kernel's instructions under 'live' and none under the discarded 'unused'; no crash.
target triple = "amdgcn-amd-amdhsa"

define hidden i32 @unused(i32 %x) !dbg !5 {
  %y = mul i32 %x, 77, !dbg !6
  ret i32 %y, !dbg !6
}

define protected amdgpu_kernel void @live(ptr addrspace(1) %out) !dbg !7 {
  store i32 3, ptr addrspace(1) %out, !dbg !8
  ret void, !dbg !8
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "unit.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 2, !"Dwarf Version", i32 5}
!4 = !DISubroutineType(types: !{null})
!5 = distinct !DISubprogram(name: "unused", file: !1, line: 1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 2, scope: !5)
!7 = distinct !DISubprogram(name: "live", file: !1, line: 5, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!8 = !DILocation(line: 6, scope: !7)

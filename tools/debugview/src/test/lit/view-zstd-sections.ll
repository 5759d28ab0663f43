; Debug sections that the linker compressed with zstd are read like any others.
; REQUIRES: ld.lld-22
; RUN: llc -mcpu=gfx1100 -filetype=obj %s -o %t.o
; RUN: ld.lld-22 -shared --compress-debug-sections=zstd %t.o -o %t.so
; RUN: llvm-debuginfo-analyzer --print=scopes %t.so | FileCheck %s
; CHECK: {Function} {{.*}}'k'
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %p) !dbg !4 {
  store i32 7, ptr addrspace(1) %p
  ret void, !dbg !6
}

!llvm.module.flags = !{!0, !1}
!llvm.dbg.cu = !{!2}
!0 = !{i32 7, !"Dwarf Version", i32 4}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, producer: "so that there is something to compress; so that there is something to compress; so that there is something to compress; so that there is something to compress; so that there is something to compress; so that there is something to compress; so that there is something to compress; so that there is something to compress; ", emissionKind: FullDebug)
!3 = !DIFile(filename: "a.c", directory: "/")
!4 = distinct !DISubprogram(name: "k", file: !3, line: 1, type: !5, spFlags: DISPFlagDefinition, unit: !2)
!5 = !DISubroutineType(types: !{null})
!6 = !DILocation(line: 2, scope: !4)

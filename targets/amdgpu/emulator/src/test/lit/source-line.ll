; A report names the source line where the code object has DWARF.
; REQUIRES: llc-22, ld.lld-22
; RUN: llc-22 -mcpu=gfx900 -filetype=obj %s -o %t.o && ld.lld-22 -shared %t.o -o %t.hsaco
; RUN: not wavesmith run %t.hsaco --global 1 'i8[2]' 2>&1 | FileCheck %s
; CHECK: <put+0x{{[0-9a-f]+}}> at /source/put.cl:7:10: 'global_store_dword {{.*}}': out of bounds

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @put(ptr addrspace(1) %out) !dbg !3 {
  store i32 1, ptr addrspace(1) %out, !dbg !5
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_OpenCL, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "put.cl", directory: "/source")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "put", file: !1, line: 5, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 7, column: 10, scope: !3)

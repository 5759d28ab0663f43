; What either compiler prints assembles to the same code, descriptor, metadata and source lines as with LLVM's assembler.
; REQUIRES: llc-22, llvm-mc-22, llvm-objdump-22
; DEFINE: %{gpu} =
; DEFINE: %{dump} = llvm-objdump-22 -d -l -s -j .text -j .rodata -j .note - < %t.o
; DEFINE: %{same} = llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=%{gpu} -filetype=obj %t.s -o %t.o && %{dump} > %t.ours \
; DEFINE:   && llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=%{gpu} -filetype=obj %t.s -o %t.o && %{dump} > %t.theirs \
; DEFINE:   && diff %t.ours %t.theirs && FileCheck %s < %t.ours
; REDEFINE: %{gpu} = gfx900
; RUN: llc -mcpu=%{gpu} %s -o %t.s && %{same}
; RUN: llc-22 -mcpu=%{gpu} %s -o %t.s && %{same}
; REDEFINE: %{gpu} = gfx1100
; RUN: llc -mcpu=%{gpu} %s -o %t.s && %{same}
; REDEFINE: %{gpu} = gfx942
; RUN: llc-22 -mcpu=%{gpu} %s -o %t.s && %{same}

; CHECK: Contents of section .note
; CHECK: <scale>:
; CHECK: scale.c:6

target triple = "amdgcn-amd-amdhsa"

@factors = addrspace(4) constant [2 x float] [float 1.5, float 2.5]

define amdgpu_kernel void @scale(ptr addrspace(1) %out, i32 %"true") !dbg !5 {
  %at = getelementptr float, ptr addrspace(4) @factors, i32 %"true", !dbg !6
  %factor = load float, ptr addrspace(4) %at, !dbg !6
  %square = call float @square(float %factor), !dbg !7
  store float %square, ptr addrspace(1) %out, !dbg !7
  ret void, !dbg !7
}

define hidden float @square(float %x) noinline {
  %y = fmul float %x, %x
  ret float %y
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "scale.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 2, !"Dwarf Version", i32 5}
!4 = !DISubroutineType(types: !{null})
!5 = distinct !DISubprogram(name: "scale", file: !1, line: 4, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 5, scope: !5)
!7 = !DILocation(line: 6, scope: !5)

; RUN: llc -mtriple=amdgpu10.30-amd-amdpal %s -o - | FileCheck %s

; The front end's user SGPR count stays in RSRC2 (11795), beside one granule of LDS.
; CHECK:      .amd_amdgpu_isa "amdgcn-amd-amdpal--gfx1030"
; CHECK:      .cs:
; CHECK-NEXT: .entry_point: _amdgpu_cs_main
; CHECK-NEXT: .entry_point_symbol: main
; CHECK:      .registers:
; CHECK-NEXT: 11776: 32768
; CHECK-NEXT: 11794: 3761176576
; CHECK-NEXT: 11795: 32772

@shared = addrspace(3) global [4 x i32] poison

define amdgpu_cs void @main(i32 inreg %table, i32 inreg %value, <3 x i32> %id) {
  store volatile i32 %value, ptr addrspace(3) @shared
  ret void
}

!amdgpu.pal.metadata = !{!0}
!0 = !{i32 11795, i32 4}

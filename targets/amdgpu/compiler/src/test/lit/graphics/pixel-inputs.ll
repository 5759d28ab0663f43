; The hardware packs the inputs that a pixel shader asks for.
; RUN: llc -mcpu=gfx1030 %s -o - | FileCheck %s
target triple = "amdgcn--"

; CHECK-LABEL: packed:
; CHECK-NOT:   v_mov
define amdgpu_ps float @packed(<2 x float> %sample, <2 x float> %centre, <2 x float> %centroid) {
  %i = extractelement <2 x float> %centroid, i32 0
  ret float %i
}

; CHECK-LABEL: addressed:
; CHECK:       v_mov_b32_e32 v0, v4
define amdgpu_ps float @addressed(<2 x float> %sample, <2 x float> %centre, <2 x float> %centroid) "InitialPSInputAddr"="7" {
  %i = extractelement <2 x float> %centroid, i32 0
  ret float %i
}

; SPI_PS_INPUT_ENA and SPI_PS_INPUT_ADDR.
; CHECK: 165580, 4, 165584, 4
; CHECK: 165580, 4, 165584, 7

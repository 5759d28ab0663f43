; Variables follow the bytes of GDS that the program keeps for itself.
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 < %s | FileCheck %s

@counter = internal addrspace(2) global i32 poison

; CHECK-LABEL: address:
; CHECK: v_mov_b32_e32 v0, 0x400
define amdgpu_ps float @address() "amdgpu-gds-size"="1024" {
  %address = ptrtoint ptr addrspace(2) @counter to i32
  %result = bitcast i32 %address to float
  ret float %result
}

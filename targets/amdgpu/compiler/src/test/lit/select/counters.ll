; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a < %s | FileCheck %s --check-prefix=GFX9
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 < %s | FileCheck %s --check-prefixes=GFX11,MESSAGE
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1200 < %s | FileCheck %s --check-prefixes=GFX12,MESSAGE

; GFX9: s_memtime
; GFX9: s_memrealtime
; GFX11: hwreg(HW_REG_SHADER_CYCLES, 0, 20)
; GFX12: hwreg(HW_REG_SHADER_CYCLES_HI)
; GFX12: hwreg(HW_REG_SHADER_CYCLES_LO)
; GFX12: hwreg(HW_REG_SHADER_CYCLES_HI)
; MESSAGE: sendmsg(MSG_RTN_GET_REALTIME)
define i64 @clocks() {
  %cycles = call i64 @llvm.readcyclecounter()
  %time = call i64 @llvm.readsteadycounter()
  %both = xor i64 %cycles, %time
  ret i64 %both
}

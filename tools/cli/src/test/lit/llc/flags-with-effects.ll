; The flags that change what code may do, or where it goes, do what they say.
; DEFINE: %{llc} = llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 %s -o -
; RUN: %{llc} | FileCheck %s --check-prefixes=CHECK,APART,FUSED
; RUN: %{llc} -fp-contract=fast | FileCheck %s --check-prefixes=CHECK,FAST,FUSED
; RUN: %{llc} -fp-contract=off | FileCheck %s --check-prefixes=CHECK,APART,OFF
; RUN: %{llc} -denormal-fp-math-f32=preserve-sign | FileCheck %s --check-prefix=FLUSH
; RUN: %{llc} -function-sections -data-sections -trap-unreachable | FileCheck %s --check-prefix=SECTIONS
; RUN: %{llc} -pass-remarks-analysis=kernel-resource-usage 2>&1 | FileCheck %s --check-prefix=REMARKS
; RUN: not %{llc} -amdgpu-assume-external-call-stack-size=8 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; FLUSH: .amdhsa_float_denorm_mode_32 0
; SECTIONS-DAG: .section .text.plain
; SECTIONS-DAG: s_trap
; SECTIONS-DAG: .section .rodata.table
; SECTIONS-DAG: .section .bss.count
; REMARKS: function VGPRs SGPRs
; UNKNOWN: error: unknown option
@table = addrspace(1) constant i32 7
@count = addrspace(1) global i32 0

; CHECK-LABEL: plain:
; APART: v_mul_f32
; FAST: v_fma
define float @plain(float %a, float %b, float %c) {
  %product = fmul float %a, %b
  %sum = fadd float %product, %c
  ret float %sum
}

; CHECK-LABEL: allowed:
; FUSED: v_fma
; OFF: v_mul_f32
define float @allowed(float %a, float %b, float %c) {
  %sum = call float @llvm.fmuladd.f32(float %a, float %b, float %c)
  ret float %sum
}

; CHECK-LABEL: never:
define amdgpu_kernel void @never() {
  unreachable
}

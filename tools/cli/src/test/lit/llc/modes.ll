; A mode that would need another memory model is refused, and a SPIR-V target may name its version.
;
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -mattr=-tgsplit %s -o - | FileCheck %s --check-prefix=WHOLE
; RUN: not wavesmith compile --target spirv64v2.0 %s -o - 2>&1 | FileCheck %s --check-prefix=VERSION
; WHOLE: s_setpc_b64
; VERSION: error: {{.*}}version

define void @nothing() {
  ret void
}

; RUN: llc -mcpu=gfx90a -mattr=+tgsplit %s -o - | FileCheck %s --check-prefix=SPLIT
; SPLIT:      global_store_dword
; SPLIT:      s_waitcnt vmcnt(0)
; SPLIT-NEXT: buffer_wbinvl1_vol

; RUN: llc -mcpu=gfx1100 -mattr=+precise-memory %s -o - | FileCheck %s --check-prefix=PRECISE
; PRECISE:      global_store_b32
; PRECISE-NEXT: s_waitcnt_vscnt null, 0

; RUN: llc -mcpu=gfx900 -mattr=-trap-handler %s -o - | FileCheck %s --check-prefix=UNHANDLED --implicit-check-not=s_trap
; UNHANDLED: s_endpgm

; RUN: llc -mcpu=gfx900 -mattr=-dpp,+gfx9-insts,+xnak %s -o %t.s 2>&1 | FileCheck %s --check-prefix=IGNORED --implicit-check-not=warning
; IGNORED: warning: '-dpp' is ignored
; IGNORED: warning: unknown feature '+xnak' is ignored; did you mean 'xnack'?

; RUN: not llc -mcpu=gfx900 -mattr=+architected-flat-scratch %s -o %t.s 2>&1 | FileCheck %s --check-prefix=OTHER
; OTHER: error: '+architected-flat-scratch' contradicts how gfx900 starts a wave

; RUN: not llc -mcpu=gfx90a:xnack+ %s -o %t.s 2>&1 | FileCheck %s --check-prefix=COMMAND
; COMMAND: features.ll:[[@LINE+6]]:{{[0-9]+}}: error: 'k' asks for '-xnack', but the command for '+xnack'
; RUN: sed 's/+16-bit-insts/+xnack/' %s | not llc -mcpu=gfx90a -o %t.s 2>&1 | FileCheck %s --check-prefix=FUNCTIONS
; FUNCTIONS: error: 'f' asks for '+xnack', but 'k' for '-xnack'

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %p) "target-features"="-xnack" {
  store i32 1, ptr addrspace(1) %p
  fence syncscope("workgroup") acq_rel
  call void @llvm.trap()
  ret void
}

define void @f() "target-features"="+16-bit-insts" {
  ret void
}

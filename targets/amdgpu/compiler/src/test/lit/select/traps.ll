; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx700 -verify-machineinstrs < %s | FileCheck %s --check-prefix=QUEUE
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s --check-prefix=PLAIN
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -verify-machineinstrs < %s | FileCheck %s --check-prefix=IGNORED
; RUN: wavesmith compile %s --target gfx700 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'i32[]:4' | FileCheck %s --check-prefix=VALUE
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'i32[]:4' | FileCheck %s --check-prefix=VALUE

; QUEUE: s_mov_b64 s[0:1], s[6:7]
; QUEUE: s_trap 2
; QUEUE: .amdhsa_user_sgpr_queue_ptr 1
; PLAIN: s_trap 2
; PLAIN-NOT: s_sethalt
; IGNORED: s_trap 2
; IGNORED: sendmsg(MSG_RTN_GET_DOORBELL)
; IGNORED: s_waitcnt lgkmcnt(0)
; IGNORED: s_sendmsg sendmsg(MSG_INTERRUPT)
; IGNORED-NEXT: s_sethalt 5
; VALUE: argument 1 = i32[]:3

define amdgpu_kernel void @decrement(ptr addrspace(1) %counter) {
  %count = load i32, ptr addrspace(1) %counter
  %empty = icmp eq i32 %count, 0
  br i1 %empty, label %fail, label %go
fail:
  call void @llvm.trap()
  unreachable
go:
  %less = sub i32 %count, 1
  store i32 %less, ptr addrspace(1) %counter
  ret void
}

; RUN: llc < %s | FileCheck %s -DID=gfx1030 -DLANES=64
; RUN: not llc -mcpu=gfx1100 -mattr=+wavefrontsize32 < %s
; RUN: llc -mtriple=amdgpu11.01-amd-amdhsa < %s | FileCheck %s -DID=gfx1101 -DLANES=64
; RUN: wavesmith compile %s --target gfx906:xnack- -S -o - | FileCheck %s -DID=gfx906:xnack- -DLANES=64
; CHECK: .amdgcn_target "amdgcn-amd-amdhsa--[[ID]]"
; CHECK: .wavefront_size: [[LANES]]

; RUN: not llc -mcpu=gfx1110 < %s 2>&1 | FileCheck %s --check-prefix=GPU
; GPU: llc: error: unknown GPU 'gfx1110'; did you mean 'gfx1
; RUN: not llc -mcpu=gfx1250 < %s 2>&1 | FileCheck %s --check-prefix=KNOWN
; RUN: not llc -mtriple=amdgpu12.50-amd-amdhsa < %s 2>&1 | FileCheck %s --check-prefix=KNOWN
; KNOWN: error: gfx1250 is not supported
; RUN: not llc -mtriple=x86_64-linux < %s 2>&1 | FileCheck %s --check-prefix=TRIPLE
; TRIPLE: llc: error: unknown target 'x86_64-linux'

; RUN: wavesmith compile %s --target gfx1100:xnack+ -S -o - 2>&1 | FileCheck %s --check-prefix=LACKED -DMODE=xnack
; RUN: llc -mcpu=gfx1100 -mattr=+sramecc < %s 2>&1 | FileCheck %s --check-prefix=LACKED -DMODE=sramecc
; LACKED-DAG: warning: gfx1100 has no mode '[[MODE]]', so the request for it is ignored
; LACKED-DAG: .amdgcn_target "amdgcn-amd-amdhsa--gfx1100"
; RUN: wavesmith report %s --target gfx1100:xnack+ 2>&1 | FileCheck %s --check-prefix=NAMED -DCOMMAND=report
; RUN: not wavesmith check %s --target gfx1100 --features +xnack 2>&1 | FileCheck %s --check-prefix=NAMED -DCOMMAND=check
; NAMED: wavesmith [[COMMAND]]: warning: gfx1100 has no mode 'xnack'
; RUN: llc -mcpu=gfx906:sramecc+ -mattr=+xnack -filetype=null < %s 2>&1 | count 0
; RUN: llc -mcpu=gfx1100 -mattr=-xnack -filetype=null < %s 2>&1 | count 0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @kernel() "target-cpu"="gfx1030" "target-features"="+wavefrontsize64" {
  ret void
}

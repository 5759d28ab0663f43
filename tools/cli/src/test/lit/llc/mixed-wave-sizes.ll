; RUN: not llc -mcpu=gfx1100 %s -o - 2>&1 | FileCheck %s
; RUN: not llc -mcpu=gfx1100 -mattr=+wavefrontsize64 %s -filetype=null

define amdgpu_kernel void @narrow() "target-features"="+wavefrontsize32" {
  ret void
}

; CHECK: mixed-wave-sizes.ll:[[@LINE+1]]:{{[0-9]+}}: error: 'wide' asks for waves of 64 lanes, but the module is compiled for 32
define amdgpu_kernel void @wide() "target-features"="+wavefrontsize64" {
  ret void
}

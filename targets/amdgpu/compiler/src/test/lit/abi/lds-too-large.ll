; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o - 2>&1 | FileCheck %s

@large = addrspace(3) global [16385 x i32] poison

; CHECK: lds-too-large.ll:[[@LINE+1]]:{{[0-9]+}}: error: 'greedy' needs 65540 bytes of LDS, but gfx900 has 65536
define amdgpu_kernel void @greedy() {
  store i32 0, ptr addrspace(3) @large
  ret void
}

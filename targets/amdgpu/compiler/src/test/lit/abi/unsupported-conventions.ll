; Parts of LLVM's ABI that we lack are errors, and are not compiled as ordinary functions.
; DEFINE: %{llc} = not llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 2>&1
; RUN: sed 's/size"="0"/size"="16"/' %s | %{llc} | FileCheck %s -DWHAT=amdgpu-dynamic-vgpr-block-size
; RUN: sed 's/noundef/"amdgpu-hidden-argument"/' %s | %{llc} | FileCheck %s -DWHAT=amdgpu-hidden-argument
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1200 %s -o %t.s

; CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'f' has {{.*}}[[WHAT]]{{.*}}, which is not supported
define ccc void @f(i1 %active, i32 noundef %x) "amdgpu-dynamic-vgpr-block-size"="0" {
  ret void
}

; Whatever bytes a name has, it stays one name in assembly, JSON and HTML.
; REQUIRES: llvm-mc-22
; DEFINE: %{assemble} = -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj %t.s -o %t.o
; DEFINE: %{dump} = llvm-readelf-22 -x .text -x .rodata -x .note %t.o
; DEFINE: %{check} = llvm-nm-22 %t.o | FileCheck %s && llvm-readelf-22 -r %t.o | FileCheck %s --check-prefix=USES
; RUN: llc -mcpu=gfx900 -filetype=obj %s -o %t.o && %{check} && %{dump} > %t.bytes
; RUN: llc -mcpu=gfx900 %s -o %t.s && FileCheck %s --check-prefix=TEXT < %t.s
; RUN: llvm-mc-22 %{assemble} && %{check} && %{dump} | diff %t.bytes -
; RUN: llvm-mc %{assemble} && %{check} && %{dump} | diff %t.bytes -
; RUN: wavesmith report %s --target gfx900 --format json | FileCheck %s --check-prefix=JSON
; RUN: wavesmith report %s --target gfx900 --format html | FileCheck %s --check-prefix=HTML --implicit-check-not='<i>'
; RUN: echo 'define void @"a\00b"() { ret void }' | not llc -mcpu=gfx900 2>&1 | FileCheck %s --check-prefix=ZERO

; CHECK-DAG: D 1st; /* größe{{$}}
; CHECK-DAG: T </script><i>&{{$}}
; CHECK-DAG: T exec{{$}}
; CHECK-DAG: T say "a\b"{{$}}
; CHECK-DAG: R say "a\b".kd{{$}}
; USES-DAG: R_AMDGPU_REL32_LO {{[0-9a-f]+}} 1st; /* größe + 4
; USES-DAG: R_AMDGPU_REL64 {{[0-9a-f]+}} say "a\b" + 10
; TEXT: {{^}}"two\ns_endpgm":
; JSON-DAG: "name": "say \"a\\b\"",
; JSON-DAG: "name": "two\u000as_endpgm",
; HTML: &lt;/script&gt;&lt;{{i}}&gt;&amp;
; ZERO: error: a symbol's name cannot hold a zero byte
target triple = "amdgcn-amd-amdhsa"

@"1st; /* gr\C3\B6\C3\9Fe" = protected addrspace(1) global i32 1

define protected void @exec() noinline {
  store volatile i32 2, ptr addrspace(1) @"1st; /* gr\C3\B6\C3\9Fe"
  ret void
}

define void @"two\0As_endpgm"() {
  ret void
}

define amdgpu_kernel void @"say \22a\5Cb\22"(i32 %"\0A.end_amdgpu_metadata\0A") {
  call void @exec()
  ret void
}

define amdgpu_kernel void @"</script><i>&"() {
  ret void
}

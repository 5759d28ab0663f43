; A record that the reader does not know is an error that names who wrote it.
; REQUIRES: opt-22
; RUN: opt-22 %s -o %t.bc
; RUN: not opt -S %t.bc 2>&1 | FileCheck %s
; CHECK: error: {{.*}}cannot read this bitcode from "LLVM22.{{.*}}": unsupported constant record 29

@address = global ptr no_cfi @f

declare void @f()

; RUN: not llc -mtriple=spirv64 %s -o %t.spv 2>&1 | FileCheck %s

define i32 @wrong(i32 %n) {
  ; CHECK: builtin-types.ll:[[#@LINE+1]]:3: error: the builtin 'sin' has no overload of type i32 (i32)
  %result = call i32 @_Z3sini(i32 %n)
  ret i32 %result
}

declare i32 @_Z3sini(i32)

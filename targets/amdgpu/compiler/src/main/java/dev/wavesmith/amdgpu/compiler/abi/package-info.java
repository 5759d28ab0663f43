/** What a function's attributes and the platform's ABI decide before any code exists: layouts, limits and modes. */
package dev.wavesmith.amdgpu.compiler.abi;

/** What a back end is asked, and what it answers. */
package dev.wavesmith.codegen;

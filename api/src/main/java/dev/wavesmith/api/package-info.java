/** The public API. Nothing here exits, prints or keeps global state. */
package dev.wavesmith.api;

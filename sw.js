/* global importScripts */
// A service worker serves only its own folder and those below, so its entry has to stand beside index.html.
importScripts("pkg/service-worker.js");

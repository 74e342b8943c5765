return { unpack = function(_, ...) return require "ordo.runners.cache".folder(...) end }

-- Nam and Kim, "CLAMI: Defect Prediction on Unlabeled Datasets" (ASE 2015). The paper's data is not
-- Ordo's to ship, so by default CLA and CLAMI look for the faulty classes of the bundled corpora.
local ordo = require "ordo"
local corpora = require "replication.corpora"
local on_corpus = require "clami.corpus"
local relink = require "clami.relink"

local options = ordo.options {
  description = "Scores CLA and CLAMI (Nam and Kim, ASE 2015) on the classes that hold a corpus's "
    .. "regression faults. Given a folder with ReLink's Apache.arff, Safe.arff and Zxing.arff, it "
    .. "replicates those rows of the paper's Table II.",
  corpus = corpora.RELEASES, out = "results/clami",
  { "splits", default = 500, quick = 10, least = 1, help = "Two-fold splits of each ReLink set." },
}

if #options.corpus == 1 and relink.is_in(options.corpus[1]) then
  relink.replicate(options.corpus[1], options.splits)
else
  on_corpus(corpora.open(options.corpus))
end

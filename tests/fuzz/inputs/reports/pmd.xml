<pmd version="7.17.0"><file name="p/A.java"><violation package="p" class="B" method="B" beginline="3"/></file></pmd>

<BugCollection><file classname="p.B"><BugInstance type="NP" lineNumber="7"/></file></BugCollection>

import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.HashSet;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;

/** Prints each line of a synonyms file that Lucene refuses, or that joins nothing. */
public class LoadSynonyms {
    public static void main(String[] arguments) throws Exception {
        Analyzer standard = new StandardAnalyzer(), english = new EnglishAnalyzer();
        for (String line : Files.readAllLines(Path.of(arguments[0]))) {
            try {
                forms(english, line);
                if (forms(standard, line) < 2) System.out.println("idle: " + line);
            } catch (ParseException error) {
                System.out.println("refused: " + line);
            }
        }
    }

    static int forms(Analyzer analyzer, String line) throws Exception {
        var forms = new HashSet<String>();
        new SolrSynonymParser(true, true, analyzer) {
            @Override
            public void add(CharsRef input, CharsRef output, boolean keep) {
                forms.add(input.toString());
            }
        }.parse(new StringReader(line));
        return forms.size();
    }
}
